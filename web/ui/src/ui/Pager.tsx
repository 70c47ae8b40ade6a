import { ChevronLeft, ChevronRight } from "lucide";
import { count } from "../format";
import { IconButton } from "./Button";

interface Props {
  offset: number;
  size: number;
  total: number;
  onChange(offset: number): void;
}

export function Pager({ offset, size, total, onChange }: Props) {
  if (total <= size && offset === 0) return null;
  return (
    <div class="row end">
      <span class="muted">
        {count(Math.min(offset + 1, total))}–{count(Math.min(offset + size, total))} of {count(total)}
      </span>
      <IconButton
        icon={ChevronLeft}
        label="Previous page"
        disabled={offset === 0}
        onClick={() => onChange(offset - size)}
      />
      <IconButton
        icon={ChevronRight}
        label="Next page"
        disabled={offset + size >= total}
        onClick={() => onChange(offset + size)}
      />
    </div>
  );
}
