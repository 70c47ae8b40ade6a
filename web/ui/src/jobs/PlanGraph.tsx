import { Graph, layout } from "@dagrejs/dagre";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Step } from "../api/types";
import { duration, plural } from "../format";
import { Code } from "../ui/Code";
import { Dialog, openDialog } from "../ui/dialogs";

const WIDTH = 250;
const HEIGHT = 76;
const MARGIN = 20;

interface Place {
  x: number;
  y: number;
}

/** The result is at the top, and rows flow up to it. A line is thicker for more rows, and a bar longer for more time. */
export function PlanGraph({ steps }: { steps: Step[] }) {
  const frame = useRef<HTMLDivElement>(null);
  const { places, width, height } = useMemo(() => placesOf(steps), [steps.length]);
  const slowest = Math.max(...steps.map(({ millis }) => millis ?? 0)) || 1;
  const byNumber = new Map(steps.map((step) => [step.number, step]));
  const placeOf = (number: number) => places.get(number) ?? { x: 0, y: 0 };
  const top = placeOf(steps[0]?.number ?? 0).x;

  useEffect(() => frame.current?.scrollTo({ left: top - frame.current.clientWidth / 2 }), [top]);

  return (
    <div class="plan" ref={frame}>
      <div style={{ width: `${width}px`, height: `${height}px` }}>
        <svg width={width} height={height} aria-hidden="true">
          {steps.flatMap(({ number, inputs }) =>
            inputs.map((input) => (
              <path
                key={`${number} ${input}`}
                d={curve(placeOf(input), placeOf(number))}
                stroke-width={1.5 + Math.log10(1 + (byNumber.get(input)?.rows ?? 0)) * 0.8}
              />
            )),
          )}
        </svg>
        <ol aria-label="Plan">
          {steps.map((step) => (
            <Operator key={step.number} step={step} place={placeOf(step.number)} share={(step.millis ?? 0) / slowest} />
          ))}
        </ol>
      </div>
    </div>
  );
}

function Operator({ step, place, share }: { step: Step; place: Place; share: number }) {
  const [, name = "", details = ""] = /^(\S*)\s*(.*)$/s.exec(step.operator) ?? [];
  const figures = [step.rows !== null && plural(step.rows, "row"), step.millis !== null && duration(step.millis)]
    .filter(Boolean)
    .join(" · ");
  const showAll = () =>
    openDialog(
      <Dialog title={`Step ${step.number}: ${name}`} look="wide">
        <Code label="Operator">{step.operator}</Code>
        <p class="muted">
          {figures || "It ran as a part of the step above it"}
          {step.inputs.length > 0 && `. Reads step ${step.inputs.join(" and ")}.`}
        </p>
      </Dialog>,
    );
  return (
    <li
      style={{
        left: `${place.x - WIDTH / 2}px`,
        top: `${place.y - HEIGHT / 2}px`,
        width: `${WIDTH}px`,
        height: `${HEIGHT}px`,
      }}
    >
      <button type="button" title={step.operator} onClick={showAll}>
        <strong class="clip">{name}</strong>
        <code class="clip muted">{details}</code>
        <small class="figures">{figures}</small>
        <span class="share" style={{ width: `${share * 100}%` }} />
      </button>
    </li>
  );
}

function placesOf(steps: Step[]) {
  const graph = new Graph().setGraph({ nodesep: 24, ranksep: 28, marginx: MARGIN, marginy: MARGIN });
  for (const { number } of steps) graph.setNode(String(number), { width: WIDTH, height: HEIGHT });
  for (const { number, inputs } of steps) {
    // A plan that was cut short names steps that are not there.
    for (const input of inputs) if (graph.hasNode(String(input))) graph.setEdge(String(number), String(input), {});
  }
  layout(graph);
  const places = new Map<number, Place>(steps.map(({ number }) => [number, graph.node(String(number))]));
  return { places, width: graph.graph().width as number, height: graph.graph().height as number };
}

function curve(from: Place, to: Place): string {
  const start = from.y - HEIGHT / 2;
  const end = to.y + HEIGHT / 2;
  const middle = (start + end) / 2;
  const arrival = to.x + Math.max(-WIDTH / 3, Math.min(WIDTH / 3, (from.x - to.x) / 2));
  return `M${from.x} ${start}C${from.x} ${middle} ${arrival} ${middle} ${arrival} ${end}`;
}
