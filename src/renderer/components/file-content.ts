export function base64Of(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener('load', () =>
      resolve(typeof reader.result === 'string' ? reader.result.replace(/^data:(.*,)?/, '') : ''),
    );
    reader.addEventListener('error', () =>
      reject(new Error('The file could not be read. Choose it again.')),
    );
    reader.readAsDataURL(file);
  });
}
