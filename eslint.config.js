import js from "@eslint/js";
import globals from "globals";

const asMarkup = ["innerHTML", "outerHTML", "insertAdjacentHTML", "srcdoc"];

export default [
  { ignores: [".venv/", "build/", "site/", "studio/web/vendor/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["editors/**", "studio/site/**", "studio/vendor/build.js"], languageOptions: { globals: globals.node } },
  {
    rules: {
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-new-func": "error",
      "no-restricted-properties": ["error", ...asMarkup.map((property) => ({ property, message: "Text stays text." }))],
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
