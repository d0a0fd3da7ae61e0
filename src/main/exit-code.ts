/** The app ran and has told the user why it stops, unlike an Electron that cannot run at all. */
export const COULD_NOT_START = 2;
