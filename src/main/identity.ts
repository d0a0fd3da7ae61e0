/** Windows shows notifications only for the id of a Start Menu shortcut, which the installer makes. */
export const APP_ID = 'app.parapet.desktop';

/** By this file, a Linux desktop ties the window and its badge to the launcher's icon. */
export const DESKTOP_FILE = `${APP_ID}.desktop`;
