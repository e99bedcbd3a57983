// Projects going out of the page and coming into it.
import { downloadAssets } from '../../runtime/index.ts';
import { type Program, writeSingleFile } from '../offline/single-file.ts';
import { download } from '../ui/download.ts';
import { standaloneScript } from './built.ts';
import { createProject } from './navigation.ts';
import { announcing, reporting } from './notices.ts';
import { embedded } from './runtime.ts';
import type { Workspace } from './workspace.ts';

const zip = () => import('../project/zip.ts');

export function downloadZip(workspace: Workspace): Promise<void> {
  const project = workspace.snapshot();
  return reporting('The zip file could not be made.', async () => {
    download(`${project.name}.zip`, await announcing('Making the zip file…', (await zip()).writeZip(project)));
  });
}

export function importZip(file: File): Promise<void> {
  return reporting(`“${file.name}” cannot be imported.`, async () => {
    const reading = (await zip()).readZip(file, file.name.replace(/\.zip$/i, ''));
    await createProject(await announcing(`Importing “${file.name}”…`, reading));
  });
}

export function downloadSingleFile(workspace: Workspace): Promise<void> {
  const project = workspace.snapshot();
  return reporting('The HTML file could not be made.', async () => {
    const write = async () => writeSingleFile(project, embedded ?? (await downloadProgram()));
    const html = await announcing('Making the HTML file…', write());
    download(`${project.name}.html`, new Blob([html], { type: 'text/html' }));
  });
}

async function downloadProgram(): Promise<Program> {
  const [response, runtime] = await Promise.all([fetch(standaloneScript), downloadAssets({ extras: true })]);
  if (!response.ok) throw new Error(`The server answered ${response.status} for ${response.url}`);
  return { script: await response.text(), runtime };
}
