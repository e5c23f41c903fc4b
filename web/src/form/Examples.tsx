import { Link } from "react-router";
import { useExamples } from "../api/catalogue";
import { Loaded } from "../ui/states";
import { formLink } from "./draft";

/** Example requests, each a link to the form filled in with it. */
export function Examples() {
  return (
    <Loaded query={useExamples()} what="the examples">
      {(examples) => (
        <ul className="gallery">
          {examples.map(({ id, request }) => (
            <li key={id}>
              <Link to={formLink(request)}>{request.name ?? id}</Link>
              <p className="hint">{request.description}</p>
              <div className="row">
                {[request.kind, request.labels?.topic, request.labels?.paper].filter(Boolean).map((tag) => (
                  <span key={tag} className="tag">
                    {tag}
                  </span>
                ))}
              </div>
            </li>
          ))}
        </ul>
      )}
    </Loaded>
  );
}
