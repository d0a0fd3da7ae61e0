import { config } from 'zod';

// Zod probes for eval as each schema is built, which the content security policy forbids.
// The app is imported afterwards so that no schema comes first, however the bundle is split.
config({ jitless: true });

const { start } = await import('./app/start.tsx');
start();
