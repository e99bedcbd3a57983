import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.self, tags.tagName], color: 'var(--ng-purple)' },
  { tag: [tags.string, tags.regexp, tags.attributeValue], color: 'var(--ng-green)' },
  { tag: [tags.number, tags.bool, tags.null, tags.atom, tags.escape], color: 'var(--ng-orange)' },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], color: 'var(--ng-blue)' },
  { tag: [tags.className, tags.typeName, tags.attributeName], color: 'var(--ng-warning)' },
  { tag: tags.comment, color: 'var(--ng-muted)', fontStyle: 'italic' },
  { tag: tags.invalid, color: 'var(--ng-danger)' },
]);

const control = {
  font: '12px var(--ng-font)',
  color: 'var(--ng-text)',
  background: 'var(--ng-surface)',
  border: '1px solid var(--ng-border-strong)',
  borderRadius: '5px',
  padding: '4px 8px',
};

const layout = EditorView.theme({
  '&': { height: '100%', fontSize: '13px', color: 'var(--ng-text)', backgroundColor: 'var(--ng-surface)' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--ng-mono)', lineHeight: '1.65' },
  '.cm-content': { padding: '10px 0' },
  '.cm-cursor, .cm-dropCursor': { borderLeft: '2px solid var(--ng-accent)' },
  '.cm-gutters': { color: 'var(--ng-muted)', backgroundColor: 'var(--ng-surface)', border: 'none' },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '36px' },
  '.cm-foldGutter span': { opacity: '0' },
  '.cm-gutters:hover .cm-foldGutter span': { opacity: '1' },
  '.cm-foldPlaceholder': { color: 'var(--ng-muted)', background: 'var(--ng-hover)', border: 'none', padding: '0 6px' },
  '.cm-activeLine, .cm-activeLineGutter': { backgroundColor: 'transparent' },
  '&.cm-focused .cm-activeLine': { backgroundColor: 'color-mix(in srgb, var(--ng-hover) 55%, transparent)' },
  '.cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground': {
    background: 'var(--ng-selection)',
  },
  '.cm-selectionMatch, &.cm-focused .cm-matchingBracket': { backgroundColor: 'var(--ng-accent-soft)' },
  '.cm-searchMatch': { backgroundColor: 'var(--ng-warning-soft)', outline: '1px solid var(--ng-border-strong)' },
  '.cm-searchMatch-selected': { outlineColor: 'var(--ng-warning)' },
  '.cm-panels': { color: 'var(--ng-text)', backgroundColor: 'var(--ng-panel)', zIndex: '1' },
  '.cm-panels-top': { borderBottom: '1px solid var(--ng-border)' },
  '.cm-textfield, .cm-button, .cm-button:active': control,
  '.cm-panel.cm-search [name=close]': { color: 'var(--ng-muted)', fontSize: '20px', width: '24px' },
  '.cm-tooltip': {
    backgroundColor: 'var(--ng-raised)',
    border: '1px solid var(--ng-border)',
    borderRadius: '6px',
    boxShadow: 'var(--ng-shadow)',
    overflow: 'hidden',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': { fontFamily: 'var(--ng-mono)' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '3px 8px' },
  '.cm-tooltip-autocomplete ul li[aria-selected]': { color: 'var(--ng-text)', background: 'var(--ng-accent-soft)' },
  '.cm-line.cm-step-line': { backgroundColor: 'var(--ng-warning-soft)', boxShadow: 'inset 3px 0 var(--ng-warning)' },
  '.cm-line.cm-error-line': { backgroundColor: 'var(--ng-danger-soft)', boxShadow: 'inset 3px 0 var(--ng-danger)' },
  '.cm-line[data-note]::after': {
    content: 'attr(data-note)',
    marginLeft: '2em',
    font: '12px var(--ng-font)',
    color: 'var(--ng-danger)',
  },
});

/** Takes its colours from styles/theme.css. */
export const editorTheme = [layout, syntaxHighlighting(colours)];
