import { join } from 'node:path';
import { nativeImage, type NativeImage } from 'electron';

/** The build copies them under their own names, by which Electron finds `@2x` and templates. */
export function iconPath(name: string): string {
  return join(import.meta.dirname, 'icons', name);
}

export function icon(name: string): NativeImage {
  return nativeImage.createFromPath(iconPath(name));
}
