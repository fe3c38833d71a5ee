// Numbers and times in words. Clock times are the city's, wherever the browser is.

// Times arrive with the city's offset. Dropping it keeps the browser's own zone rules out of it.
const asWritten = (time, format) =>
  new Date(`${time.slice(0, "2024-07-01T05:00".length)}Z`).toLocaleString("en-GB", { timeZone: "UTC", ...format });
const clock = (time) => asWritten(time, { hour: "2-digit", minute: "2-digit" });
const day = (time) => asWritten(time, { weekday: "short", day: "numeric", month: "short" });

const secondsBetween = (earlier, later) => (new Date(later) - new Date(earlier)) / 1000;

function span(seconds) {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (minutes < 1) return `${Math.max(0, Math.floor(seconds))} s`;
  if (hours < 1) return `${minutes} min`;
  if (hours < 48) return minutes % 60 ? `${hours} h ${minutes % 60} min` : `${hours} h`;
  return `${Math.floor(hours / 24)} days`;
}

const percent = (chance) => (chance === null ? "unknown" : `${Math.round(chance * 100)}%`);
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

const safeRange = (station) =>
  station.safe_high === null
    ? `${station.safe_low} or more`
    : `${station.safe_low}–${station.safe_high}`;
