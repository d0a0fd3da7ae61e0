import {
  createDarkTheme,
  createLightTheme,
  type BrandVariants,
  type Theme,
} from '@fluentui/react-components';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { useMediaQuery } from './use-media-query.ts';

export type Appearance = 'system' | 'light' | 'dark';

// Blue, because red, amber and green are kept for priority and status.
const BRAND: BrandVariants = {
  10: '#05070f',
  20: '#111830',
  30: '#16254f',
  40: '#19306b',
  50: '#1b3c88',
  60: '#1f49a3',
  70: '#2556bd',
  80: '#2f63d0',
  90: '#4d7ce0',
  100: '#769bee',
  110: '#88a8f1',
  120: '#9bb6f4',
  130: '#b0c5f7',
  140: '#c4d4fa',
  150: '#dbe5fc',
  160: '#eff4fe',
};

// Each system's own face. Fluent's list ends at Helvetica, which Linux turns into an Arial.
const fontFamilyBase =
  "'Segoe UI', -apple-system, BlinkMacSystemFont, Inter, system-ui, sans-serif";

const LIGHT = { ...createLightTheme(BRAND), fontFamilyBase };
const DARK = { ...createDarkTheme(BRAND), fontFamilyBase };

export const useAppearance = create<{ appearance: Appearance }>()(
  persist(() => ({ appearance: 'system' as Appearance }), { name: 'parapet.appearance' }),
);

export function useTheme(): { theme: Theme; isDark: boolean } {
  const { appearance } = useAppearance();
  const systemIsDark = useMediaQuery('(prefers-color-scheme: dark)');
  const isDark = appearance === 'system' ? systemIsDark : appearance === 'dark';
  return { theme: isDark ? DARK : LIGHT, isDark };
}
