#!/usr/bin/env node
import module from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildIfStale, installIfStale } from './launcher/checkout.js';
import { launch } from './launcher/launch.js';
import { CLI, IS_CHECKOUT, TOOLS } from './launcher/places.js';

await launch(async () => {
  if (IS_CHECKOUT) {
    await installIfStale();
    await buildIfStale();
  }
  module.enableCompileCache(join(TOOLS, 'compile-cache'));
  await import(pathToFileURL(CLI).href);
});
