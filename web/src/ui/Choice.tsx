import { FolderOpen, Upload } from "lucide-react";
import { type InputHTMLAttributes, useId } from "react";

interface Props {
  label: string;
  value: string;
  options: { value: string; label: string }[];
  /** What the empty value is called, where there is one. */
  none?: string;
  wide?: boolean;
  onChange: (value: string) => void;
}

/** A labelled menu for a toolbar. */
export function Choice({ label, value, options, none, wide, onChange }: Props) {
  const id = useId();
  const unlisted = value !== "" && !options.some((option) => option.value === value);
  return (
    <div className={wide ? "choice search" : "choice"}>
      <label htmlFor={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.target.value)}>
        {none && <option value="">{none}</option>}
        {unlisted && <option>{value}</option>}
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
    </div>
  );
}

export function named(values: readonly string[]) {
  return values.map((value) => ({ value, label: value }));
}

interface ToggleProps {
  label: string;
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
}

export function Toggle({ label, checked, disabled, onChange }: ToggleProps) {
  return (
    <label className="toggle">
      <input type="checkbox" checked={checked} disabled={disabled} onChange={(e) => onChange(e.target.checked)} />
      {label}
    </label>
  );
}

/** A few choices, all in view. */
export function Segments<T extends string>(props: { options: readonly T[]; value: T; onChange: (value: T) => void }) {
  return (
    <div className="segments">
      {props.options.map((option) => (
        <button key={option} type="button" aria-pressed={option === props.value} onClick={() => props.onChange(option)}>
          {option}
        </button>
      ))}
    </div>
  );
}

interface EntryProps extends Omit<InputHTMLAttributes<HTMLInputElement>, "onChange"> {
  label: string;
  onChange: (text: string) => void;
}

/** A labelled box for a toolbar. */
export function Entry({ label, className = "", onChange, ...attributes }: EntryProps) {
  return (
    <label className={`choice ${className}`}>
      {label}
      <input {...attributes} onChange={({ target }) => onChange(target.value)} />
    </label>
  );
}

interface PickerProps {
  label: string;
  accept?: string;
}

/** A button that opens the picker for one file. */
export function FileButton({ onChoose, ...props }: PickerProps & { onChoose: (file: File) => void }) {
  return <FilesButton {...props} one onChoose={([file]) => file && onChoose(file)} />;
}

export function FilesButton(
  props: PickerProps & { one?: boolean; folder?: boolean; onChoose: (files: File[]) => void },
) {
  return (
    <label className="button">
      {props.folder ? <FolderOpen /> : <Upload />} {props.label}
      <input
        type="file"
        className="unseen"
        accept={props.accept}
        multiple={!props.one}
        {...(props.folder && { webkitdirectory: "" })}
        onChange={({ target }) => {
          if (target.files?.length) props.onChoose([...target.files]);
          // So that the same file can be chosen again once it has been mended.
          target.value = "";
        }}
      />
    </label>
  );
}
