import { CookieJar } from '../cookies.ts';
import type { PageState } from '../protocol.ts';

export const state: PageState = JSON.parse(document.currentScript?.dataset.state ?? '');

/** A copy of the cookies that scripts may see, since `document.cookie` cannot wait for the playground. */
export const jar = new CookieJar(state.cookies);
