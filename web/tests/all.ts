import "./same_results";
import "./wording";
import "./jobs";
