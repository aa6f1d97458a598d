// The parts of the File System Access API that only some browsers have.

interface Window {
  showSaveFilePicker?(options: object): Promise<FileSystemFileHandle>;
}

interface FileSystemFileHandle {
  queryPermission(access: { mode: string }): Promise<PermissionState>;
  requestPermission(access: { mode: string }): Promise<PermissionState>;
}
