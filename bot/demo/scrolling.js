// Appended to SimCord's timeline.js, which loses the bottom of the channel when a picture loads.

{
  const timeline = document.getElementById("channel-timeline");
  let follows = true;
  let last = { top: 0, height: 0 };
  timeline.addEventListener("scroll", () => {
    const { scrollTop: top, scrollHeight: height, clientHeight } = timeline;
    const wentUp = top < last.top && height === last.height;
    follows = height - top - clientHeight < 2 || (follows && !wentUp);
    last = { top, height };
  });
  new ResizeObserver(() => {
    if (follows) timeline.scrollTop = timeline.scrollHeight;
  }).observe(document.getElementById("channel-message-list"));
}
