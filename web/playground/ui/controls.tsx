import { type LucideIcon, X } from 'lucide-preact';
import type { ButtonHTMLAttributes, ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';

type ButtonProps = ButtonHTMLAttributes<HTMLButtonElement> & { icon: LucideIcon; label: string };

export function IconButton({ icon: Icon, label, ...props }: ButtonProps) {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} {...props}>
      <Icon size={16} />
    </button>
  );
}

/** Shows an element that a library draws. */
export function Mount({ element, hidden }: { element: HTMLElement; hidden?: boolean }) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.replaceChildren(element), [element]);
  return <div ref={holder} class="mount" hidden={hidden} />;
}

interface MenuProps {
  /** What its button shows. */
  button: ComponentChildren;
  label: string;
  onOpen?(): void;
  children: ComponentChildren;
}

/** A button that opens a list of links and buttons. The browser handles Escape and clicks outside. */
export function Menu({ button, label, onOpen, children }: MenuProps) {
  const id = useId();
  const [opener, list] = [useRef<HTMLButtonElement>(null), useRef<HTMLDivElement>(null)];
  const place = () => {
    const { left = 0, bottom = 0 } = opener.current?.getBoundingClientRect() ?? {};
    list.current?.style.setProperty('--left', `${left}px`);
    list.current?.style.setProperty('--top', `${bottom + 6}px`);
    onOpen?.();
  };
  const moveFocus = (event: KeyboardEvent) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step || !list.current?.matches(':popover-open')) return;
    event.preventDefault();
    const items = [...list.current.querySelectorAll<HTMLElement>('a, button:enabled')];
    items.at((items.indexOf(document.activeElement as HTMLElement) + step) % items.length)?.focus();
  };
  const closeOnChoice = ({ target }: MouseEvent) => {
    if ((target as Element).closest('a, button')) list.current?.hidePopover();
  };
  return (
    <>
      <button
        ref={opener}
        type="button"
        class="menu-button"
        aria-label={label}
        popovertarget={id}
        onClick={place}
        onKeyDown={moveFocus}
      >
        {button}
      </button>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only hears the events of its items. */}
      <div ref={list} id={id} class="menu" popover="auto" onClick={closeOnChoice} onKeyDown={moveFocus}>
        {children}
      </div>
    </>
  );
}

export function MenuItem({ icon: Icon, label, ...props }: ButtonProps) {
  return (
    <button type="button" {...props}>
      <Icon size={15} /> {label}
    </button>
  );
}

interface DialogProps {
  title: string;
  onClose(): void;
  /** Called with the dialog's fields when its submit button is pressed. */
  onSubmit?(fields: FormData): void;
  children: ComponentChildren;
}

export function Dialog({ title, onClose, onSubmit, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector('input')?.select();
  }, []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <form method="dialog" onSubmit={({ currentTarget }) => onSubmit?.(new FormData(currentTarget))}>
        <h2>{title}</h2>
        {children}
      </form>
      <IconButton icon={X} label="Close" onClick={() => dialog.current?.close()} />
    </dialog>
  );
}

export type PickOptions = Partial<Pick<HTMLInputElement, 'accept' | 'multiple' | 'webkitdirectory'>>;

/** Asks the person for files from their computer. */
export function pickFiles(options: PickOptions, onPicked: (files: FileList) => void): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', ...options });
  input.onchange = () => input.files && onPicked(input.files);
  input.click();
}
