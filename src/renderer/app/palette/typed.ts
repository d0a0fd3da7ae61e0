import { create } from 'zustand';

export const NOTHING_TYPED = { text: '', isAwaited: false };

/** Kept outside the palette, since people start typing before it is loaded and has the focus. */
export const useTyped = create(() => NOTHING_TYPED);

/** Whether the key was meant for the palette's field, and was taken for it. */
export function typeAhead({ key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  const { text, isAwaited } = useTyped.getState();
  if (!isAwaited || ctrlKey || metaKey || (key.length > 1 && key !== 'Backspace')) return false;
  // Space still presses a button, should the palette fail to load.
  if (key === ' ' && text === '') return false;
  useTyped.setState({ text: key === 'Backspace' ? text.slice(0, -1) : text + key });
  return true;
}
