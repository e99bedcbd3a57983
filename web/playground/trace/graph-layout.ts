import { cluster, hierarchy, tree } from 'd3-hierarchy';
import { projectPath } from '../project/paths.ts';
import type { Dependency, Module } from './modules.ts';

export interface Box {
  label: string;
  x: number;
  /** The middle of the box. */
  y: number;
  width: number;
}

export interface Layout {
  boxes: Map<Module, Box>;
  width: number;
  height: number;
}

export const boxHeight = 28;
const rowHeight = 40;
const columnGap = 56;
const margin = 44;
const longestLabel = 30;

/** With more modules than this, one that stood in the middle of all it loads would be screens away from any of them. */
const mostCentred = 20;

export function moduleName({ path }: Module): string {
  return projectPath(path).split('node_modules/').at(-1) as string;
}

/** Places each module to the right of the one that first asked for it, in load order from top to bottom. */
export function layOut(modules: Module[]): Layout {
  const children = Map.groupBy(modules, (module) => module.parent);
  const root = hierarchy<Module | null>(null, (module) => children.get(module ?? undefined));
  const isCentred = modules.length <= mostCentred;
  const place = (isCentred ? tree : cluster)<Module | null>().nodeSize([rowHeight, 1]);
  place.separation(() => 1);
  const [, ...nodes] = place(root).descendants();
  if (!isCentred) for (const node of nodes.toReversed()) node.x = node.children?.[0]?.x ?? node.x;
  const top = nodes.reduce((least, { x }) => Math.min(least, x), 0);
  const layout: Layout = { boxes: new Map(), width: 0, height: 0 };
  let x = margin / 2;
  for (const column of Map.groupBy(nodes, (node) => node.depth).values()) {
    for (const node of column) {
      const name = moduleName(node.data as Module);
      const label = name.length > longestLabel ? `…${name.slice(1 - longestLabel)}` : name;
      const box = { label, x, y: node.x - top + margin, width: labelWidth(label) };
      layout.boxes.set(node.data as Module, box);
      layout.width = Math.max(layout.width, x + box.width + margin);
      layout.height = Math.max(layout.height, box.y + margin);
    }
    x = layout.width - margin + columnGap;
  }
  return layout;
}

/** The label's font is monospaced; characters from Hangul on are taken to be double width. */
function labelWidth(label: string): number {
  const cells = label.length + (label.match(/[\u1100-\uffff]/g)?.length ?? 0);
  return cells * 7.3 + 22;
}

/** The SVG path of a dependency. Any but a first load bows away, so that it does not hide one. */
export function edgePath({ boxes }: Layout, { from, to, kind }: Dependency): string {
  const [a, b] = [boxes.get(from) as Box, boxes.get(to) as Box];
  const [right, half] = [a.x + a.width, boxHeight / 2];
  if (kind === 'load' && b.x > a.x) {
    // The children of a module share one trunk.
    const trunk = b.x - columnGap / 2;
    const corner = Math.sign(b.y - a.y) * 8;
    return `M${right},${a.y} H${trunk} V${b.y - corner} Q${trunk},${b.y} ${trunk + 8},${b.y} H${b.x}`;
  }
  if (a.x === b.x && a !== b) {
    const bend = Math.max(right, b.x + b.width) + 36;
    return `M${right},${a.y} C${bend},${a.y} ${bend},${b.y} ${b.x + b.width},${b.y}`;
  }
  const side = b.x > a.x ? 1 : -1;
  const [x1, x2] = [a.x + a.width / 2 + side * 10, b.x + b.width / 2 - side * 10];
  const [y1, y2] = [a.y + side * half, b.y + side * half];
  return `M${x1},${y1} C${x1},${y1 + side * 34} ${x2},${y2 + side * 34} ${x2},${y2}`;
}
