//! The packages that a solution in the site's form uses without importing them.

use super::outline::SourceFile;
use crate::language::masking::find_word;

const STANDARD: &str = "bufio bytes cmp container/heap container/list container/ring encoding/base64 \
    encoding/binary encoding/hex encoding/json errors fmt hash/fnv index/suffixarray io iter log maps math math/big \
    math/bits math/cmplx math/rand net/url os path reflect regexp runtime runtime/debug slices sort strconv strings \
    sync sync/atomic time unicode unicode/utf8 unsafe";

/// The site has this library too. A workspace has it if its `go.mod` does.
pub const GODS: &str = "github.com/emirpasic/gods";
const IN_GODS: &str = "lists/arraylist lists/doublylinkedlist lists/singlylinkedlist maps/hashmap \
    maps/linkedhashmap maps/treemap queues/arrayqueue queues/circularbuffer queues/linkedlistqueue \
    queues/priorityqueue sets/hashset sets/linkedhashset sets/treeset stacks/arraystack stacks/linkedliststack \
    trees/avltree trees/binaryheap trees/btree trees/redblacktree utils";

/// The paths of those that it seems to use. A local variable may pass for one.
pub fn implied(file: &SourceFile) -> Vec<String> {
    let is_used = |path: &String| {
        let name = path.rsplit('/').next().unwrap_or(path);
        let is_qualifier = |at: usize| {
            let member = file.code[at + name.len()..].strip_prefix('.');
            member.is_some_and(|member| member.starts_with(char::is_uppercase))
                && !file.code[..at].ends_with('.')
        };
        let is_taken =
            file.names.iter().chain(file.imports.iter().map(|it| &it.name)).any(|own| own == name);
        !is_taken && find_word(&file.code, name).any(is_qualifier)
    };

    let in_gods = IN_GODS.split(' ').map(|path| format!("{GODS}/{path}"));
    STANDARD.split(' ').map(str::to_owned).chain(in_gods).filter(is_used).collect()
}

/// Whether a compiler's message shows that the package is not wanted after all.
pub fn is_refuted(path: &str, message: &str) -> bool {
    message.contains(&format!("\"{path}\" imported and not used"))
}

/// Whether nothing that a call does can be seen by a later one, so that cases can share a process.
pub fn is_stateless(file: &SourceFile) -> bool {
    const WITHOUT_STATE: &str = "bytes cmp container/heap container/list container/ring errors fmt maps math \
        math/big math/bits regexp slices sort strconv strings unicode unicode/utf8";

    let mut paths = file.imports.iter().map(|import| import.path.clone()).chain(implied(file));
    let starts_goroutines = find_word(&file.code, "go").next().is_some();
    !file.has_globals
        && !starts_goroutines
        && paths.all(|path| WITHOUT_STATE.split(' ').any(|it| it == path))
}
