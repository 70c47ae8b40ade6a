import { Copy } from "lucide";
import type { Cell, Column } from "../api/types";
import { plural } from "../format";
import { isNested } from "../sql";
import { Button } from "../ui/Button";
import { Code } from "../ui/Code";
import { Dialog, openDialog } from "../ui/dialogs";
import { copy } from "../ui/toasts";

export function showCell({ name, type }: Column, cell: Cell) {
  openDialog(
    <Dialog title={name} look="wide">
      <p class="muted break">
        {type}
        {cell !== null && /^(string|(var)?char)/.test(type) && ` · ${plural([...cell].length, "character")}`}
      </p>
      {cell === null ? (
        <p>This is NULL: there is no value.</p>
      ) : (
        <>
          <Code label="Value">{isNested(type) ? indented(cell) : cell}</Code>
          <div class="row end">
            <Button icon={Copy} onClick={() => copy(cell)}>
              Copy
            </Button>
          </div>
        </>
      )}
    </Dialog>,
  );
}

/** Lays JSON out on lines. It works on the text, because parsing would round long numbers. */
function indented(json: string): string {
  let depth = 0;
  const newLine = () => `\n${"  ".repeat(depth)}`;
  return json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|\{\}|\[\]|[{}[\],:]/g, (token) => {
    switch (token) {
      case "{":
      case "[":
        depth++;
        return token + newLine();
      case "}":
      case "]":
        depth--;
        return newLine() + token;
      case ",":
        return token + newLine();
      case ":":
        return ": ";
      default:
        return token;
    }
  });
}
