// npm's `prepare` script, which builds before a pack, a git install or the end of `npm install`.
import { buildIfStale, installIfStale, IS_SETTING_UP } from './launcher/checkout.js';
import { installCopyOfClone, removeLinkToClone } from './launcher/global-git-install.js';
import { launch } from './launcher/launch.js';

// The launcher's own `npm ci` ends here too, and would wait for the launcher's lock for ever.
if (!IS_SETTING_UP) {
  await launch(async () => {
    const link = removeLinkToClone();
    await installIfStale();
    await buildIfStale();
    if (link) await installCopyOfClone(link);
  });
}
