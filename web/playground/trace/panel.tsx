import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Position } from '../../runtime/trace.ts';
import { baseName } from '../project/paths.ts';
import type { Moment, Recording } from './recording.ts';

/** What each of the four views is given. */
export interface PanelProps {
  recording: Recording;
  /** The index of the current event. */
  index: number;
  moment: Moment;
  seek(index: number): void;
}

export const shortPosition = (at: Position | undefined) => (at ? `${baseName(at.file)}:${at.line}` : '');

interface SectionProps {
  title: string;
  /** Said in place of the contents when there are none. */
  empty?: string;
  children: ComponentChildren;
}

/** A titled area that scrolls by itself, and keeps its `.current` element in view, or else its `.first`. */
export function Section({ title, empty, children }: SectionProps) {
  const body = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const current = body.current?.querySelector('.current') ?? body.current?.querySelector('.first');
    if (body.current && current) reveal(current, body.current);
  });
  return (
    <div class="trace-section">
      <div class="trace-title">{title}</div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard has to reach it. */}
      <section ref={body} aria-label={title} tabIndex={0}>
        {children || <p class="trace-empty">{empty}</p>}
      </section>
    </div>
  );
}

/** Unlike scrollIntoView, this never moves the page that the view is embedded in. */
function reveal(element: Element, scroller: Element): void {
  const [inner, outer] = [element.getBoundingClientRect(), scroller.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    scroller.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
  }
  if (inner.left < outer.left || inner.right > outer.right) {
    scroller.scrollLeft += inner.left - outer.left - (outer.width - inner.width) / 2;
  }
}
