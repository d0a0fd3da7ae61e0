import type { Platform } from '../engine/platform.ts';
import { aws } from './aws/platform.ts';

export const PLATFORMS: readonly Platform<never>[] = [aws];
