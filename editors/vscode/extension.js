const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = async () => {
  const command = vscode.workspace.getConfiguration("cardwright").get("command");
  const options = { documentSelector: [{ language: "cardwright" }] };
  client = new LanguageClient("cardwright", "Cardwright", { command, args: ["lsp"] }, options);
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(`"${command}" could not be started. Put its full path in the setting cardwright.command.`);
  }
};

exports.deactivate = () => (client?.isRunning() ? client.stop() : undefined);
