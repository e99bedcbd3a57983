import type { IBuffer, IBufferCellPosition, ILinkProvider } from '@xterm/xterm';
import { findLocations, type Location } from './locations.ts';

export interface LinkTargets {
  openLocation(location: Location): void;
  /** Opens a page of a server in the sandbox. */
  openPage(url: string): void;
}

const localUrl = /http:\/\/(?:localhost|127\.0\.0\.1|0\.0\.0\.0):\d+(?:\/[^\s'"`)]*)?/g;

/** A link may wrap over this many rows on each side of the one pointed at. */
const reach = 8;

/** Makes links of stack frames and of the addresses of the sandbox's servers. */
export function linkProvider(buffer: () => IBuffer, targets: LinkTargets): ILinkProvider {
  return {
    provideLinks(row, provide) {
      const { text, cells } = readWrappedLine(buffer(), row - 1);
      const link = (start: number, end: number, activate: () => void) => ({
        text: text.slice(start, end),
        range: { start: cells[start] as IBufferCellPosition, end: cells[end - 1] as IBufferCellPosition },
        activate,
      });
      provide([
        ...findLocations(text).map((found) => link(found.start, found.end, () => targets.openLocation(found))),
        ...[...text.matchAll(localUrl)].map(({ 0: url, index }) =>
          link(index, index + url.length, () => targets.openPage(url)),
        ),
      ]);
    },
  };
}

/** The text of the line that a row is part of, and the cell of each code unit: wide characters take two cells. */
function readWrappedLine(buffer: IBuffer, row: number): { text: string; cells: IBufferCellPosition[] } {
  let first = row;
  while (first > row - reach && buffer.getLine(first)?.isWrapped) first--;
  let text = '';
  const cells: IBufferCellPosition[] = [];
  for (let y = first; y <= row + reach; y++) {
    const line = buffer.getLine(y);
    if (!line || (y > first && !line.isWrapped)) break;
    for (let x = 0; x < line.length; x++) {
      text += line.getCell(x)?.getChars() ?? '';
      while (cells.length < text.length) cells.push({ x: x + 1, y: y + 1 });
    }
  }
  return { text, cells };
}
