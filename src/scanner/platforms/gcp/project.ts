import { z } from 'zod';
import { ConnectionError } from '../../engine/connection-error.ts';
import { refuseToBegin } from '../cloud/accounts.ts';
import { lastSegment } from '../cloud/paths.ts';
import type { GoogleCloud } from './client.ts';

/** Old projects have their organization's domain in front. */
const PROJECT_ID = /^([a-z0-9.-]+:)?[a-z0-9][a-z0-9-]*$/;

export const projectSchema = z
  .object({
    name: z.string().regex(/^projects\/\d+$/),
    projectId: z.string().regex(PROJECT_ID),
    displayName: z.string().optional(),
    state: z.string(),
    parent: z.string().optional(),
  })
  .transform(({ name, projectId, displayName, state, parent }) => ({
    account: projectId,
    number: lastSegment(name),
    name: displayName || projectId,
    isActive: state === 'ACTIVE',
    parent,
  }));

/** What the reads are given: one project, and the means to call it. */
export interface Project extends z.output<typeof projectSchema> {
  google: GoogleCloud;
  /** `projects/ID`. */
  path: string;
}

/** Rejects with a ConnectionError unless the project is active and can be read. */
export async function openProject(
  google: GoogleCloud,
  id: string,
  signal?: AbortSignal,
): Promise<Project> {
  if (!PROJECT_ID.test(id)) {
    const cure = 'Copy the id, not the name, from the Cloud console’s project picker.';
    throw new ConnectionError('role', `${JSON.stringify(id)} is not a project id.`, cure);
  }
  const call = 'resourcemanager.projects.get';
  const project = await google
    .get(call, `projects/${id}`, projectSchema)
    .catch(refuseToBegin(call, signal));
  if (!project.isActive) {
    const cure = 'Restore it in the Cloud console, or remove it from Parapet.';
    throw new ConnectionError('role', `The project ${project.name} has been shut down.`, cure);
  }
  google.scanning(project.account, project.number);
  return { ...project, google, path: `projects/${project.account}` };
}
