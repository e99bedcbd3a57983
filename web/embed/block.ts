import { attributesOf, create, textOf } from './dom.ts';
import type { Editor, openEditor } from './editor.ts';
import { fileOf, type Part } from './example.ts';

/** One child of a <node-example>. It is shown as the site drew it until an editor takes its place. */
export class Block {
  readonly element: Element;
  readonly file: string | undefined;
  readonly slot = create('slot');
  readonly frame = create('div', { className: 'block' }, this.slot);
  editor?: Editor;

  constructor(element: Element) {
    this.element = element;
    this.file = fileOf(attributesOf(element));
  }

  get isVisible(): boolean {
    return !this.element.hasAttribute('hidden');
  }

  get isEditable(): boolean {
    return this.isVisible && !this.element.hasAttribute('data-readonly');
  }

  get part(): Part {
    return { attributes: attributesOf(this.element), text: this.editor?.text ?? textOf(this.element) };
  }

  edit(open: typeof openEditor): void {
    if (this.editor) return;
    const holder = create('div', { className: 'editor' });
    const text = textOf(this.element).replace(/\n$/, '');
    this.slot.after(holder);
    this.slot.hidden = true;
    this.editor = open(holder, this.file ?? 'stdin', text, this.isEditable);
  }

  reset(): void {
    if (!this.editor) return;
    this.editor.destroy();
    this.editor = undefined;
    this.slot.nextElementSibling?.remove();
    this.slot.hidden = false;
  }
}
