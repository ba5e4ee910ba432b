package dev.millrace.compiler.diagram;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.alg.layered.options.NodePlacementStrategy;
import org.eclipse.elk.alg.layered.options.OrderingStrategy;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.math.ElkPadding;
import org.eclipse.elk.core.math.KVector;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.util.ElkUtil;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkLabel;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/**
 * Where the boxes and arrows of a diagram go.
 *
 * @param corners the top left corner of each box, in their order
 * @param routes of each arrow, in their order
 */
record Placement(double width, double height, List<Point> corners, List<Route> routes) {
  /** Beyond this many boxes, the placement with the straightest arrows takes too long. */
  private static final int MOST_PLACED_WITH_CARE = 300;

  static final double LABEL_HEIGHT = 16;

  record Point(double x, double y) {}

  /** The corners of an arrow, and the top left corner of its label. */
  record Route(List<Point> points, Point label) {}

  static {
    // Its first use tells ELK how to copy the defaults of its options.
    var unused = LayoutMetaDataService.getInstance();
  }

  static Placement of(List<Face> faces, List<Arrow> arrows, Shape shape) {
    ElkNode graph = graph(shape, faces.size() <= MOST_PLACED_WITH_CARE);
    Map<String, ElkNode> nodes = new HashMap<>();
    for (Face face : faces) {
      ElkNode node = ElkGraphUtil.createNode(graph);
      node.setDimensions(face.width(), face.height());
      nodes.put(face.id(), node);
    }
    List<ElkEdge> edges = new ArrayList<>();
    for (Arrow arrow : arrows) {
      ElkEdge edge =
          ElkGraphUtil.createSimpleEdge(
              requireNonNull(nodes.get(arrow.from()), arrow.from()),
              requireNonNull(nodes.get(arrow.to()), arrow.to()));
      if (!arrow.label().isEmpty()) {
        ElkLabel label = ElkGraphUtil.createLabel(arrow.label(), edge);
        label.setDimensions(labelWidth(arrow), LABEL_HEIGHT);
        label.setProperty(LayeredOptions.EDGE_LABELS_INLINE, true);
      }
      edges.add(edge);
    }
    new LayeredLayoutProvider().layout(graph, new NullElkProgressMonitor());
    return new Placement(
        Math.ceil(graph.getWidth()),
        Math.ceil(graph.getHeight()),
        graph.getChildren().stream().map(node -> new Point(node.getX(), node.getY())).toList(),
        edges.stream().map(Placement::route).toList());
  }

  static double labelWidth(Arrow arrow) {
    return Lettering.SMALL.width(arrow.label()) + 10;
  }

  private static ElkNode graph(Shape shape, boolean withCare) {
    ElkNode graph = ElkGraphUtil.createGraph();
    graph.setProperty(
        LayeredOptions.DIRECTION, shape.isDownwards() ? Direction.DOWN : Direction.RIGHT);
    graph.setProperty(LayeredOptions.PADDING, new ElkPadding(16));
    graph.setProperty(LayeredOptions.SPACING_NODE_NODE, 26.0);
    graph.setProperty(LayeredOptions.SPACING_COMPONENT_COMPONENT, 36.0);
    graph.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, shape.gap());
    graph.setProperty(LayeredOptions.SPACING_EDGE_NODE, 18.0);
    graph.setProperty(
        LayeredOptions.SPACING_EDGE_NODE_BETWEEN_LAYERS, Math.max(18, shape.gap() / 3));
    graph.setProperty(
        LayeredOptions.SPACING_EDGE_EDGE_BETWEEN_LAYERS, Math.max(10, shape.gap() / 5));
    graph.setProperty(
        LayeredOptions.NODE_PLACEMENT_STRATEGY,
        withCare ? NodePlacementStrategy.NETWORK_SIMPLEX : NodePlacementStrategy.BRANDES_KOEPF);
    // Where no more arrows cross for it, the left input of a join is then on the left.
    graph.setProperty(
        LayeredOptions.CONSIDER_MODEL_ORDER_STRATEGY,
        withCare ? OrderingStrategy.NODES_AND_EDGES : OrderingStrategy.NONE);
    graph.setProperty(LayeredOptions.THOROUGHNESS, withCare ? 10 : 1);
    return graph;
  }

  private static Route route(ElkEdge edge) {
    List<Point> points = new ArrayList<>();
    for (KVector point : ElkUtil.createVectorChain(edge.getSections().get(0))) {
      points.add(new Point(point.x, point.y));
    }
    return new Route(
        points,
        edge.getLabels().stream()
            .map(label -> new Point(label.getX(), label.getY()))
            .findFirst()
            .orElse(points.get(0)));
  }
}
