// What kind of device the page is on.

// An iPad calls itself a Mac, and only the page, not its worker, can see the touch screen.
export const IOS =
  /iPad|iPhone|iPod/.test(navigator.userAgent) ||
  (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);

// Safari on a Mac has `standalone` too, so it says nothing about the device by itself.
export const ON_HOME_SCREEN = IOS && navigator.standalone === true;
