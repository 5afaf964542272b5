// The platform that the page believes it is on, which decides its shortcuts. Main world.
__underpaint.define("platform", () => ({ isMac: () => /^(Mac|iP)/.test(navigator.platform) }));
