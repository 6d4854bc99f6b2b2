const form = document.querySelector("form");
const feeds = [...document.querySelectorAll("li")].map(row => [row, row.textContent.toLowerCase()]);

function filter() {
  const words = form.elements.words.value.toLowerCase().split(/\s+/);
  const group = form.elements.group.value;
  for (const [row, text] of feeds) {
    row.hidden = (group && row.className !== group) || !words.every(word => text.includes(word));
  }
  document.querySelector(".nothing").hidden = feeds.some(([row]) => !row.hidden);
}

form.hidden = feeds.length === 0;
form.addEventListener("input", filter);
form.addEventListener("submit", event => event.preventDefault());

// The page may be read long after it was written, so ages are worked out here.
const relative = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
const units = Object.entries({ year: 31536000, month: 2592000, day: 86400, hour: 3600, minute: 60 });
for (const time of document.querySelectorAll("time")) {
  const seconds = (new Date(time.dateTime) - Date.now()) / 1000;
  const [unit, length] = units.find(([, length]) => Math.abs(seconds) >= length) ?? [];
  time.title = time.textContent;
  time.textContent = unit ? relative.format(Math.trunc(seconds / length), unit) : "just now";
}
