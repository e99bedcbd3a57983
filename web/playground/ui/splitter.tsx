import type { Signal } from '@preact/signals';

interface SplitterProps {
  label: string;
  /** Its place, as a percentage of the window's width. */
  position: Signal<string>;
  min: number;
  max: number;
}

/** The border between two panes, moved by dragging or with the arrow keys. */
export function Splitter({ label, position, min, max }: SplitterProps) {
  const moveTo = (percentage: number) => {
    position.value = Math.min(Math.max(percentage, min), max).toFixed(1);
  };
  return (
    <hr
      class="splitter"
      tabIndex={0}
      aria-label={label}
      aria-orientation="vertical"
      aria-valuenow={Number(position.value)}
      aria-valuemin={min}
      aria-valuemax={max}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={({ currentTarget, pointerId, clientX }) => {
        if (currentTarget.hasPointerCapture(pointerId)) moveTo((100 * clientX) / innerWidth);
      }}
      onKeyDown={({ key }) => moveTo(Number(position.value) + ({ ArrowLeft: -2, ArrowRight: 2 }[key] ?? 0))}
    />
  );
}
