import type { Project } from "../../../model/projects";

export interface ProjectProps {
  project: Project;
}
