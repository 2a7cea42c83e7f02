/// The candidate that `name` is most likely a slip for. Case, `-` and `_` do not count.
pub fn closest<'a>(name: &[u8], candidates: &mut dyn Iterator<Item = &'a [u8]>) -> Option<&'a [u8]> {
    const LONGEST: usize = 60;
    let loose = |text: &[u8]| -> Vec<u8> {
        text.iter().take(LONGEST).filter(|byte| !b"-_".contains(byte)).map(u8::to_ascii_lowercase).collect()
    };
    let wanted = loose(name);
    let allowed = [0, 0, 0, 1, 1, 1, 1].get(wanted.len()).copied().unwrap_or(2);
    candidates
        .filter(|&candidate| candidate != name)
        .map(|candidate| (distance(&wanted, &loose(candidate)), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// Edits between two texts, where swapping neighbours is one.
fn distance(a: &[u8], b: &[u8]) -> usize {
    if a.len().abs_diff(b.len()) > 2 {
        return usize::MAX;
    }
    let width = b.len() + 1;
    let mut costs: Vec<_> = (0..width).collect();
    for (i, &left) in a.iter().enumerate() {
        costs.push(i + 1);
        for (j, &right) in b.iter().enumerate() {
            let above = costs.len() - width;
            let mut cost =
                (costs[above - 1] + usize::from(left != right)).min(costs[above] + 1).min(costs[above + width - 1] + 1);
            if i > 0 && j > 0 && left == b[j - 1] && right == a[i - 1] {
                cost = cost.min(costs[above - width - 2] + 1);
            }
            costs.push(cost);
        }
    }
    costs[costs.len() - 1]
}
