// Appended to SimCord's text.js, which writes a relative time once and then leaves it.

const UNITS = [["week", 604800], ["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];

function keepCounting(element, date, locale) {
  const words = new Intl.RelativeTimeFormat(locale, { numeric: "auto" });
  const tick = () => {
    const seconds = (date - Date.now()) / 1000;
    const [unit, length] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS.at(-1);
    element.textContent = words.format(Math.round(seconds / length), unit);
    setTimeout(() => element.isConnected && tick(), 1000);
  };
  tick();
}
