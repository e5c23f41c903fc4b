import { resolve, type Schema, type Schemas, schemaAt } from "./schema";

/** A job kind, as the OpenAPI document describes it. The dashboard knows kinds in no other way. */
export interface Kind {
  name: string;
  description?: string;
  machineType?: string;
  /** The request's schema, in which `overrides` has the shape of the kind's machines. */
  request: Schema;
}

export interface Catalogue {
  schemas: Schemas;
  kinds: Kind[];
}

export function readCatalogue(schemas: Schemas): Catalogue {
  const kinds = Object.entries(schemas.JobRequest?.discriminator?.mapping ?? {}).map(([name, $ref]) => {
    const request = resolve(schemas, { $ref });
    const overrides = resolve(schemas, { $ref: request["x-machine-schema"] });
    return {
      name,
      description: request.description,
      machineType: request["x-machine-type"],
      request: { ...request, properties: { ...request.properties, overrides } },
    };
  });
  return { schemas, kinds };
}

export function findKind({ kinds }: Catalogue, name: string): Kind | undefined {
  return kinds.find((kind) => kind.name === name);
}

/** The schema of a dotted path such as `spec.bytes`. */
export function schemaOfPath(catalogue: Catalogue, kind: string, path: string): Schema {
  return schemaAt(catalogue.schemas, findKind(catalogue, kind)?.request, path.split("."));
}

/** The fields of a type of machine. */
export function machineSchema({ kinds }: Catalogue, type: string | undefined): Schema {
  return kinds.find(({ machineType }) => type && machineType === type)?.request.properties?.overrides ?? {};
}
