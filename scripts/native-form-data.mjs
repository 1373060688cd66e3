// Stands in for form-data, through which axios would load a table of every media type. We send no forms.
export default function FormData() {
  return new globalThis.FormData();
}
