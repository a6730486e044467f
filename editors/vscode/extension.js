const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = async () => {
  const command = vscode.workspace.getConfiguration("cardwright").get("command");
  const options = { documentSelector: [{ language: "cardwright" }] };
  // Not started in the open folder, which may be untrusted: Windows looks for a command there first.
  const server = { command, args: ["lsp"], options: { cwd: __dirname } };
  client = new LanguageClient("cardwright", "Cardwright", server, options);
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(`"${command}" could not be started. Put its full path in the setting cardwright.command.`);
  }
};

exports.deactivate = () => (client?.isRunning() ? client.stop() : undefined);
