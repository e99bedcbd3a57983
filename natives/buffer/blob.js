// Blob and File
