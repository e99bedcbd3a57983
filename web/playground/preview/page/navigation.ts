import { isInline, tell, toPageRequest } from './exchange.ts';

async function navigate(url: string | URL, init?: RequestInit): Promise<void> {
  const request = new Request(url, { ...init, headers: { accept: 'text/html,*/*;q=0.8' } });
  tell({ kind: 'navigate', request: await toPageRequest(request) });
}

function submit(form: HTMLFormElement, submitter: HTMLElement | null = null): void {
  const option = (name: string) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name) ?? '';
  const url = new URL(option('action'), document.baseURI);
  const data = new FormData(form, submitter);
  const fields = new URLSearchParams(
    [...data].map(([key, value]) => [key, value instanceof File ? value.name : value]),
  );
  if (option('method').toLowerCase() === 'post') {
    void navigate(url, { method: 'POST', body: option('enctype') === 'multipart/form-data' ? data : fields });
  } else {
    url.search = String(fields);
    void navigate(url);
  }
}

/** Has the playground follow links and send forms. */
export function followLinksAndForms(): void {
  HTMLFormElement.prototype.submit = function () {
    submit(this);
  };

  addEventListener('submit', (event) => {
    const form = event.target as HTMLFormElement;
    if (event.defaultPrevented || form.getAttribute('method') === 'dialog') return;
    event.preventDefault();
    submit(form, event.submitter);
  });

  addEventListener('click', (event) => {
    const link = event.composedPath().find((target) => target instanceof HTMLAnchorElement);
    if (event.defaultPrevented || !link?.href || isInline(link.href)) return;
    event.preventDefault();
    if (link.getAttribute('href')?.startsWith('#')) location.hash = link.hash;
    else void navigate(link.href);
  });
}
