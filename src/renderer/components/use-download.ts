import type { UseMutationResult } from '@tanstack/react-query';
import type { z } from 'zod';
import type { download } from '../../shared/contract/fields.ts';
import type { Route, RouteInput, RouteOutput } from '../../shared/contract/route.ts';
import { useCompanyMutation } from '../api/company-data.ts';
import { saveFile } from './save-file.ts';
import { useNotify } from './use-notify.tsx';

export type FileRoute = Route<z.ZodObject, typeof download>;

/** Saves the file that a route answers with, or says in a toast why it could not. */
export function useDownload<R extends FileRoute>(
  route: R,
): UseMutationResult<RouteOutput<R>, Error, RouteInput<R>> {
  return useCompanyMutation(route, { onSuccess: saveFile, onError: useNotify().notifyError });
}
