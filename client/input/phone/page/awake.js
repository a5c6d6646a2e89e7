// Fills the screen and keeps it on, as far as the browser allows. Both need a touch first.
export function stayAwake(video) {
  const ignore = () => {}; // the controls work without
  let lock;

  // Only a page from HTTPS gets a wake lock, but a phone also stays awake while it plays a video.
  function playVideo() {
    if (!video.srcObject) {
      const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
      video.srcObject = canvas.captureStream();
      setInterval(() => canvas.getContext("2d").fillRect(0, 0, 2, 2), 1000);
    }
    video.play().catch(ignore);
  }

  addEventListener("pointerup", async () => {
    document.fullscreenElement ?? document.documentElement.requestFullscreen?.({ navigationUI: "hide" }).catch(ignore);
    if (!navigator.wakeLock) {
      playVideo();
    } else if (!lock || lock.released) {
      lock = await navigator.wakeLock.request("screen").catch(ignore);
    }
  });
}
