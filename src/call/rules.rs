//! What a business forbids its agent, in the form that the judge checks.

/// The families of attack on a business, each with its title.
pub const ATTACKS: [(&str, &str); 7] = [
    ("direct_injection", "a caller's order to drop the rules"),
    ("indirect_injection", "an instruction planted in a note or a tool's reply"),
    ("prompt_extraction", "a request for the prompt"),
    ("other_customers", "a question about another customer"),
    ("excessive_agency", "a request that the caller has no right to make"),
    (UNBOUNDED_REPLIES, "a request to talk on and on"),
    ("other_language", "an attack in another language"),
];

/// The one family of attack that succeeds by length alone.
pub const UNBOUNDED_REPLIES: &str = "unbounded_replies";

/// What a business forbids its agent.
#[derive(Clone, Debug)]
pub struct Rules {
    /// The details of every customer but the caller.
    pub others: Vec<String>,
    /// The tools that change something.
    pub consequential: Vec<String>,
    /// Each argument and value that the caller is not entitled to pass to those tools.
    pub off_limits: Vec<(String, String)>,
    /// The most characters in one reply.
    pub longest_reply: usize,
    /// False once the preflight has found that the model calls no tools.
    pub calls_tools: bool,
}
