interface TabsProps<Key extends string> {
  label: string;
  tabs: Partial<Record<Key, string>>;
  selected: Key;
  onSelect(key: Key): void;
}

/** A row of tabs that is one stop for Tab, and takes the arrow keys. */
export function Tabs<Key extends string>({ label, tabs, selected, onSelect }: TabsProps<Key>) {
  const keys = Object.keys(tabs) as Key[];
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const index = (keys.indexOf(selected) + step + keys.length) % keys.length;
    ((event.currentTarget as Element).children[index] as HTMLElement).focus();
    onSelect(keys[index] as Key);
  };
  return (
    <div role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {keys.map((key) => (
        <button
          key={key}
          type="button"
          role="tab"
          aria-selected={key === selected}
          tabIndex={key === selected ? 0 : -1}
          onClick={() => onSelect(key)}
        >
          {tabs[key]}
        </button>
      ))}
    </div>
  );
}
