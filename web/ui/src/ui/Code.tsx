/** Text in a box that scrolls, which the keyboard can reach for that reason. */
export function Code({ label, children }: { label: string; children: string }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls.
    <pre class="code" role="region" aria-label={label} tabIndex={0} data-focus>
      {children}
    </pre>
  );
}
