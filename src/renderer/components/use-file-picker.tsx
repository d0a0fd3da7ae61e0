import { useRef, type ReactElement } from 'react';

/** A hidden file input to render, and the function with which a button opens it. */
export function useFilePicker(
  options: { 'aria-label'?: string; accept?: string; multiple?: boolean },
  onChoose: (...files: [File, ...File[]]) => void,
): { input: ReactElement; open: () => void } {
  const picker = useRef<HTMLInputElement>(null);
  const input = (
    <input
      ref={picker}
      hidden
      type="file"
      {...options}
      onChange={({ target }) => {
        const [first, ...others] = target.files ?? [];
        if (first) onChoose(first, ...others);
        // So that the same file, once mended, can be chosen again.
        target.value = '';
      }}
    />
  );
  return { input, open: () => picker.current?.click() };
}
