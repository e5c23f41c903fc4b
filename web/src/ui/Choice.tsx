import { useId } from "react";

interface Props {
  label: string;
  value: string;
  options: { value: string; label: string }[];
  /** What the empty value is called, where there is one. */
  none?: string;
  onChange: (value: string) => void;
}

/** A labelled menu for a toolbar. */
export function Choice({ label, value, options, none, onChange }: Props) {
  const id = useId();
  const unlisted = value !== "" && !options.some((option) => option.value === value);
  return (
    <div className="choice">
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
