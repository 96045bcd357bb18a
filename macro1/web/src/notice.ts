// The card over the screen that tells of a fault. It stays until it is closed or out of date.

import { find, onClick } from "./dom";

const card = find("notice", HTMLElement);
const heading = find("notice-heading", HTMLElement);
const details = find("notice-details", HTMLElement);

export function showNotice(title: string, text = ""): void {
  heading.textContent = title;
  details.textContent = text;
  card.hidden = false;
}

export function hideNotice(): void {
  card.hidden = true;
}

onClick("notice-close", hideNotice);
