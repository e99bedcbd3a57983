import { Pause, Play, StepBack, StepForward } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';

const millisecondsPerStep = 1200;

interface TransportProps {
  /** The indexes of the events that can be stepped to. */
  steps: number[];
  index: number;
  seek(index: number): void;
  /** Further buttons. */
  children: ComponentChildren;
}

/** Moves through the steps. The slider takes the arrow keys, Home, End, Page Up and Page Down; Space plays. */
export function Transport({ steps, index, seek, children }: TransportProps) {
  const [isPlaying, setPlaying] = useState(false);
  const previous = steps.findLast((step) => step < index);
  const next = steps.find((step) => step > index);
  const position = steps.findLastIndex((step) => step <= index) + 1;

  useEffect(() => {
    if (!isPlaying) return;
    if (next === undefined) return setPlaying(false);
    const timer = setTimeout(() => seek(next), millisecondsPerStep);
    return () => clearTimeout(timer);
  }, [isPlaying, next, seek]);

  const go = (step: number | undefined) => {
    setPlaying(false);
    if (step !== undefined) seek(step);
  };
  const togglePlaying = () => {
    if (!isPlaying) seek(next ?? steps[0] ?? index);
    setPlaying(!isPlaying);
  };
  const playOnSpace = (event: KeyboardEvent) => {
    if (event.key !== ' ') return;
    event.preventDefault();
    togglePlaying();
  };
  return (
    <div class="trace-transport">
      <button type="button" class="trace-play" aria-label={isPlaying ? 'Pause' : 'Play'} onClick={togglePlaying}>
        {isPlaying ? <Pause size={14} /> : <Play size={14} />}
      </button>
      <button
        type="button"
        aria-label="Previous step"
        aria-disabled={previous === undefined}
        onClick={() => go(previous)}
      >
        <StepBack size={16} />
      </button>
      <button type="button" aria-label="Next step" aria-disabled={next === undefined} onClick={() => go(next)}>
        <StepForward size={16} />
      </button>
      <input
        type="range"
        aria-label="Step"
        min={1}
        max={steps.length}
        value={position}
        onInput={({ currentTarget }) => go(steps[currentTarget.valueAsNumber - 1])}
        onKeyDown={playOnSpace}
      />
      <span class="trace-count">
        {position} / {steps.length}
      </span>
      {children}
    </div>
  );
}
