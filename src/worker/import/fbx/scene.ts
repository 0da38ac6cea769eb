// What an FBX file's objects are, how its models hang together, and its units and axes.
import {
  type FBXObjectMap,
  getChildren,
  resolveConnections,
} from "@babylonjs/loaders/FBX/interpreter/connections.js";
import {
  extractNodeTransform,
  type FBXNodeTransformData,
} from "@babylonjs/loaders/FBX/interpreter/nodeTransform.js";
import {
  extractPropertyTemplates,
  type FBXPropertyTemplateMap,
  getPropertyTemplate,
  resolveNumberProperty,
} from "@babylonjs/loaders/FBX/interpreter/propertyTemplates.js";
import {
  cleanFBXName,
  type FBXDocument,
  type FBXNode,
  findChildByName,
  findDocumentNode,
  getNodeArray,
} from "@babylonjs/loaders/FBX/types/fbxTypes.js";
import { mat3, quat } from "gl-matrix";
import { NO_TURN } from "../../../math/expressions.ts";
import { groupBy } from "../../group_by.ts";
import type { Report } from "../gltf/report.ts";
import { checkNodeCount } from "../limits.ts";
import { quote } from "../../../protocol/quote.ts";

const CENTIMETRE = 0.01;

export interface FbxObject {
  id: number;
  node: FBXNode;
}

/** FBX's word for a node of the scene. */
export interface FbxModel extends FbxObject {
  name: string;
  /** An index into the scene's models, or -1. */
  parent: number;
  transform: FBXNodeTransformData;
}

export interface Scene {
  document: FBXDocument;
  objects: FBXObjectMap;
  templates: FBXPropertyTemplateMap;
  /** Each after its parent. */
  models: FbxModel[];
  /** Indices into `models`, by id. */
  modelIndices: Map<number, number>;
  /** Metres in the file's unit. */
  unit: number;
  /** From the file's axes to glTF's: a turn, and a scale of -1 if they are left-handed. */
  axes: { turn: quat; scale: number };
}

export function nameOf({ properties }: FBXNode): string {
  return cleanFBXName(String(properties[1]?.value ?? ""));
}

/** "Mesh", "LimbNode", "Skin" and so on. */
export function kindOf({ properties }: FBXNode): unknown {
  return properties[2]?.value;
}

/** The array in the record called `name`, or an empty one. */
export function numbersIn(node: FBXNode | undefined, name: string): ArrayLike<number> & Iterable<number> {
  return getNodeArray(node && findChildByName(node, name)) ?? [];
}

/** The objects of one type and kind that are connected to `id`. */
export function attached({ objects }: Scene, id: number, type: string, kind: string): FbxObject[] {
  return getChildren(objects, id, type).filter(({ node }) => kindOf(node) === kind);
}

export function readScene(document: FBXDocument, report: Report): Scene {
  const objects = resolveConnections(document);
  const templates = extractPropertyTemplates(document);
  const models = readModels(objects, templates, report);
  // Version 6 keeps its settings among its objects.
  const settings = findDocumentNode(document, "GlobalSettings") ??
    findChildByName(findDocumentNode(document, "Objects")!, "GlobalSettings");
  const setting = (name: string, usual: number): number =>
    settings ? resolveNumberProperty(settings, undefined, name, usual) : usual;
  const unit = setting("UnitScaleFactor", 1);
  if (!(unit > 0 && unit < Infinity)) report.refuse(`expected a UnitScaleFactor above 0, found ${unit}`);
  const modelIndices = new Map(models.map(({ id }, index) => [id, index]));
  const axes = readAxes(setting, report);
  return { document, objects, templates, models, modelIndices, unit: unit * CENTIMETRE, axes };
}

function readModels(objects: FBXObjectMap, templates: FBXPropertyTemplateMap, report: Report): FbxModel[] {
  const isModel = (id: number): boolean => objects.objects.get(id)?.name === "Model";
  const ids = [...objects.objects.keys()].filter(isModel);
  checkNodeCount(report.file, ids.length);
  const parents = new Map<number, number>();
  for (const { type, childId, parentId } of objects.connections) {
    if (type === "OO" && isModel(parentId) && !parents.has(childId)) parents.set(childId, parentId);
  }
  const children = groupBy(ids, (id) => parents.get(id));
  const template = getPropertyTemplate(templates, "Model", "FbxNode") ??
    getPropertyTemplate(templates, "Model");

  const models: FbxModel[] = [];
  const waiting = (children.get(undefined) ?? []).map((id) => ({ id, parent: -1 })).reverse();
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const node = objects.objects.get(next.id)!;
    for (const id of children.get(next.id)?.toReversed() ?? []) waiting.push({ id, parent: models.length });
    models.push({ ...next, node, name: nameOf(node), transform: extractNodeTransform(node, template) });
  }
  if (models.length === ids.length) return models;
  const reached = new Set(models.map(({ id }) => id));
  const culprit = ids.reduce((id) => parents.get(id)!, ids.find((id) => !reached.has(id))!);
  report.refuse(
    `its nodes form a cycle: ${quote(nameOf(objects.objects.get(culprit)!))} is its own ancestor`,
  );
}

function readAxes(setting: (name: string, usual: number) => number, report: Report): Scene["axes"] {
  const rows = ["Coord", "Up", "Front"].flatMap((name, usual) =>
    [0, 1, 2].map((axis) =>
      axis === setting(`${name}Axis`, usual) ? Math.sign(setting(`${name}AxisSign`, 1)) : 0
    )
  );
  const scale = mat3.determinant(rows);
  if (!scale) {
    report.warn("its settings do not name three different axes, so +Y is taken to be up");
    return { turn: NO_TURN, scale: 1 };
  }
  return { turn: quat.fromMat3([], mat3.transpose([], rows.map((value) => value * scale))), scale };
}
