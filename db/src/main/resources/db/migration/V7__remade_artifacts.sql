-- The model version that made an artifact, where that is not the version that made its point.
alter table artifacts add column remade_by text;
