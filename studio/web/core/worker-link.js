export { send } from "./server-link.js";
