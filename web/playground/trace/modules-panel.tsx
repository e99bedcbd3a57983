import { ZoomIn, ZoomOut } from 'lucide-preact';
import { useMemo, useState } from 'preact/hooks';
import { boxHeight, edgePath, type Layout, layOut, moduleName } from './graph-layout.ts';
import { type Dependency, type Module, type ModuleLog, stateAt } from './modules.ts';
import { type PanelProps, Section } from './panel.tsx';

const kinds = { load: 'load', hit: 'cache hit', cycle: 'cycle' };

/** With more dependencies than this, only the current module's cache hits are drawn. */
const crowd = 60;

export function ModulesPanel({ recording: { modules }, index, moment: { event }, seek }: PanelProps) {
  const path = ('path' in event ? event.path : event.at?.file) ?? '';
  const current = modules.byPath.get(path) ?? modules.byPath.get(`node:${path}`);
  // Most steps change no module, and then nothing is drawn again.
  const changed = modules.changes.findLast((change) => change <= index) ?? -1;
  return useMemo(() => <Modules {...{ modules, current, seek }} index={changed} />, [modules, current, seek, changed]);
}

interface ModulesProps extends Pick<PanelProps, 'index' | 'seek'> {
  modules: ModuleLog;
  current: Module | undefined;
}

function Modules({ modules, index, current, seek }: ModulesProps) {
  const layout = useMemo(() => layOut([...modules.byPath.values()]), [modules]);
  const [zoom, setZoom] = useState(1);
  const isDrawn = ({ from, to, kind, since }: Dependency) => {
    if (since > index) return false;
    const isMain = kind === 'cycle' || (kind === 'load' && to.parent === from);
    return isMain || modules.dependencies.length <= crowd || from === current || to === current;
  };
  const cached = [...modules.byPath.values()].flatMap((module) => {
    const state = stateAt(module, index);
    return state?.status === 'loading' || state?.status === 'loaded' ? [{ module, state }] : [];
  });
  return (
    <div class="trace-modules">
      <div class="trace-legend">
        {Object.entries(kinds).map(([kind, label]) => (
          <span key={kind} data-kind={kind}>
            {label}
          </span>
        ))}
        <button type="button" aria-label="Zoom out" onClick={() => setZoom(Math.max(zoom / 1.5, 0.05))}>
          <ZoomOut size={15} />
        </button>
        <button type="button" aria-label="Zoom in" onClick={() => setZoom(Math.min(zoom * 1.5, 2.25))}>
          <ZoomIn size={15} />
        </button>
      </div>
      <Section title="Dependency graph" empty="The program loaded no modules.">
        {layout.boxes.size > 0 && (
          <Graph {...{ layout, zoom, index, current }} dependencies={modules.dependencies.filter(isDrawn)} />
        )}
      </Section>
      <Section title="Cache" empty="The cache is empty.">
        {cached.length > 0 && (
          <ol class="trace-cache">
            {cached.map(({ module, state }) => (
              <li key={module.path} class={module === current ? 'current' : ''}>
                <span class="trace-badge" data-kind={state.status}>
                  {state.status}
                </span>{' '}
                <button type="button" title="Go to this step" onClick={() => seek(state.since)}>
                  {moduleName(module)}
                </button>{' '}
                <code>{state.exports}</code>
              </li>
            ))}
          </ol>
        )}
      </Section>
    </div>
  );
}

interface GraphProps {
  layout: Layout;
  dependencies: Dependency[];
  zoom: number;
  index: number;
  current: Module | undefined;
}

function Graph({ layout, dependencies, zoom, index, current }: GraphProps) {
  const { width, height, boxes } = layout;
  return (
    <svg class="trace-graph" viewBox={`0 0 ${width} ${height}`} width={width * zoom} height={height * zoom} role="img">
      <title>Modules, and which asked for which</title>
      {Object.keys(kinds).map((kind) => (
        <marker key={kind} id={`arrow-${kind}`} refX="5" refY="2.5" markerWidth="5" markerHeight="5" orient="auto">
          <path d="M0,0 L5,2.5 L0,5 z" data-kind={kind} />
        </marker>
      ))}
      {dependencies.map((dependency) => (
        <path
          key={dependency.since}
          class="trace-edge"
          data-kind={dependency.kind}
          d={edgePath(layout, dependency)}
          marker-end={`url(#arrow-${dependency.kind})`}
        />
      ))}
      {[...boxes].map(([module, { label, x, y, width }], order) => (
        <g
          key={module.path}
          class={module === current ? 'current' : order === 0 ? 'first' : ''}
          data-kind={stateAt(module, index)?.status ?? 'later'}
        >
          <title>{module.path}</title>
          <rect x={x} y={y - boxHeight / 2} width={width} height={boxHeight} rx="7" />
          <text x={x + width / 2} y={y}>
            {label}
          </text>
        </g>
      ))}
    </svg>
  );
}
