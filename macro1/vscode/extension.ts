// The extension for VS Code only starts macro1-lsp. All that it knows of Macro comes from there.

import { workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(): Promise<void> {
  const command = workspace.getConfiguration("macro1").get("server", "macro1-lsp");
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "macro1" }));
  client = new LanguageClient("macro1", "PDP-1 Macro", { command }, { documentSelector });
  await client.start();
}

export async function deactivate(): Promise<void> {
  await client?.stop();
}
