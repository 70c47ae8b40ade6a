import type { IconNode } from "lucide";
import type { ComponentProps } from "preact";
import { Icon } from "./Icon";

type Props = ComponentProps<"button"> & { icon?: IconNode; look?: "primary" | "quiet" | "danger" };

export function Button({ icon, look, children, class: extra, ...rest }: Props) {
  return (
    <button type="button" class={`button ${look ?? ""} ${extra ?? ""}`} {...rest}>
      {icon && <Icon of={icon} />}
      {children}
    </button>
  );
}

export function IconButton({ label, class: extra, ...rest }: Props & { icon: IconNode; label: string }) {
  return <Button look="quiet" class={`square ${extra ?? ""}`} aria-label={label} title={label} {...rest} />;
}
