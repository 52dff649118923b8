//! The geometry of drawings, on random trees.

use crate::Ast;
use crate::views::drawing::{Drawing, Path, Point, Rectangle, Role, Segment, Shape};
use crate::views::figure::{CardKind, Figure, Flow, Port, Row};

fn boxes(drawing: &Drawing) -> Vec<&Rectangle> {
    let outlined = drawing.shapes.iter().filter_map(|shape| match shape {
        Shape::Rectangle(own) if own.outline.is_some() => Some(own),
        _ => None,
    });
    outlined.collect()
}

fn paths(drawing: &Drawing, role: Role) -> Vec<&Path> {
    let own = drawing.shapes.iter().filter_map(|shape| match shape {
        Shape::Path(path) if path.role == role => Some(path),
        _ => None,
    });
    own.collect()
}

/// Points along a path, about two pixels apart.
fn points(path: &Path) -> Vec<Point> {
    let mut points = vec![path.start];
    for segment in &path.segments {
        let from = points[points.len() - 1];
        let steps = ((segment.end() - from).length() / 2.0).ceil();
        for step in 1..=steps as usize {
            let t = step as f64 / steps;
            let s = 1.0 - t;
            points.push(match *segment {
                Segment::Line(to) => from * s + to * t,
                Segment::Curve(a, b, to) => {
                    (from * s + a * (3.0 * t)) * (s * s) + (b * (3.0 * s) + to * t) * (t * t)
                }
            });
        }
    }
    points
}

fn assert_clear(drawing: &Drawing) {
    let boxes = boxes(drawing);
    let far = |own: &Rectangle| own.corner + Point::new(own.width, own.height);
    let is_before = |a: Point, b: Point| a.x + 0.6 < b.x && a.y + 0.6 < b.y;
    for (index, a) in boxes.iter().enumerate() {
        let overlaps = |b: &&Rectangle| is_before(a.corner, far(b)) && is_before(b.corner, far(a));
        assert!(!boxes[..index].iter().any(overlaps), "two boxes overlap");
    }
    let lines = [Role::Branch, Role::Arrow].map(|role| paths(drawing, role)).concat();
    for point in lines.into_iter().flat_map(points) {
        let holds = |own: &&Rectangle| is_before(own.corner, point) && is_before(point, far(own));
        assert!(!boxes.iter().any(holds), "a line passes through a box");
        let page = Point::new(drawing.width + 2.0, drawing.height + 2.0);
        assert!(is_before(Point::new(-2.0, -2.0), point) && is_before(point, page));
    }
}

/// A tree with arrows between the values of each production.
fn random_figure(random: &mut fastrand::Rng) -> Figure {
    let mut figure = Figure::default();
    let mut path = Vec::new();
    for index in 0..random.usize(2..12) {
        path.truncate(path.len().saturating_sub(random.usize(..3)).max(1));
        let card = figure.push(path.last().copied().unwrap_or(0), CardKind::Inner, "N".into());
        for flow in [Flow::Inherited, Flow::Synthesized, Flow::Synthesized] {
            let lines = vec!["v".repeat(random.usize(1..12)); random.usize(1..3)];
            card.rows.push(Row::new(flow, lines));
        }
        path.push(index);
    }
    for parent in 0..figure.cards.len() {
        let is_member = |&card: &usize| card == parent || figure.cards[card].parent == parent;
        let members = Vec::from_iter((0..figure.cards.len()).filter(is_member));
        for _ in 0..random.usize(..5) {
            let mut port =
                || Port { card: members[random.usize(..members.len())], row: random.usize(..3) };
            figure.arrows.push((port(), port()));
        }
    }
    figure
}

/// The straight pieces of a path, each from its top left end.
fn lines(path: &Path) -> Vec<(Point, Point)> {
    let starts = std::iter::once(path.start).chain(path.segments.iter().map(|own| own.end()));
    let straight = starts.zip(&path.segments).filter(|(_, own)| matches!(own, Segment::Line(_)));
    let ordered = |(a, b): (Point, Point)| if a.x + a.y < b.x + b.y { (a, b) } else { (b, a) };
    straight.map(|(start, own)| ordered((start, own.end()))).collect()
}

#[test]
fn arrows_keep_clear_of_boxes_and_of_each_other() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..150 {
        let figure = random_figure(&mut random);
        let drawing = figure.draw();
        assert_clear(&drawing);
        let arrows = Vec::from_iter(paths(&drawing, Role::Arrow).into_iter().map(lines));
        assert_eq!(arrows.len(), figure.arrows.len());
        for (index, ours) in arrows.iter().enumerate() {
            for (c, d) in arrows[..index].iter().flatten() {
                for (a, b) in ours {
                    // How far they overlap along each axis, or less than 0 if they are apart.
                    let x = b.x.min(d.x) - a.x.max(c.x);
                    let y = b.y.min(d.y) - a.y.max(c.y);
                    assert!(x.max(y) < 1.0 || x.min(y) < -3.0, "two arrows share a path");
                }
            }
        }
    }
}

#[test]
fn a_dag_has_each_subtree_once_and_its_edges_miss_the_boxes() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..150 {
        let mut made = vec![Ast::leaf("id", "a"), Ast::leaf("id", "b"), Ast::leaf("id", "a")];
        for _ in 0..random.usize(1..9) {
            let count = random.usize(1..4);
            let operands =
                Vec::from_iter((0..count).map(|_| made[random.usize(..made.len())].clone()));
            made.push(Ast::node(["+", "minus"][random.usize(..2)], operands));
        }
        let root = Ast::node("root", made);
        let figure = Figure::of_dag(&root);

        let mut subtrees = std::collections::HashSet::new();
        let mut pending = vec![(&root, 0)];
        while let Some((ast, card)) = pending.pop() {
            subtrees.insert(ast.to_string());
            assert!(figure.cards[card].title.starts_with(ast.label()));
            assert_eq!(figure.operands[card].len(), ast.children().len());
            pending.extend(ast.children().iter().zip(figure.operands[card].iter().copied()));
        }
        assert_eq!(figure.cards.len(), subtrees.len());
        let drawing = figure.draw();
        assert_eq!(paths(&drawing, Role::Branch).len(), figure.operands.concat().len());
        assert_clear(&drawing);
    }
}

#[test]
fn operands_are_numbered_only_where_their_edges_go_the_wrong_way() {
    let [b, c] = ["b", "c"].map(|name| Ast::leaf("id", name));
    let cells = |second: [&Ast; 2]| {
        let first = Ast::node("-", [b.clone(), c.clone()]);
        let figure =
            Figure::of_dag(&Ast::node("*", [first, Ast::node("/", second.map(Ast::clone))]));
        boxes(&figure.draw()).len() - figure.cards.len()
    };
    assert_eq!([cells([&b, &c]), cells([&c, &c]), cells([&c, &b])], [0, 0, 2]);
}

#[test]
fn a_dag_costs_its_shared_size() {
    let x = Ast::leaf("id", "x");
    let doubled = (0..500).fold(x.clone(), |ast, _| Ast::node("+", [ast.clone(), ast]));
    assert_eq!(boxes(&Figure::of_dag(&doubled).draw()).len(), 501);
    let sum = (0..20_000).fold(x.clone(), |ast, _| Ast::node("+", [ast, x.clone()]));
    assert_eq!(paths(&Figure::of_dag(&sum).draw(), Role::Branch).len(), 40_000);
}
